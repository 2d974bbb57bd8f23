"""Reading what a class hands in: zips, notebooks, games, result codes and rosters."""
