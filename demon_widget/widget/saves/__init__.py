"""The games that a board has played: in a folder, in memory or in the browser."""
