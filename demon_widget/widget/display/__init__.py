"""The parts of a snapshot, each made from what the player can see."""
