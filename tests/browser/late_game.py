"""A game with a very long column: `british` deal 7, along a line that the solver found."""

DEAL = 7
MOVES = """
    draw draw draw draw JD-F draw 3H-4 draw draw draw draw draw draw QD-F draw redeal draw draw
    draw draw draw draw AS-2 draw 9H-1 draw draw draw 8S-1 KD-2 draw QC-2 redeal draw draw draw
    draw draw draw 7D-1 6C-1 draw QS-F draw draw 5D-1 4C-1 2C-1 redeal draw draw draw draw draw
    AH-1 draw draw draw 8C-4 7H-4 draw redeal draw draw draw 6S-4 draw draw draw draw redeal draw
    draw draw draw draw 5H-4 4S-4 6D-3 KS-F draw KC-1 draw draw redeal draw draw QH-1 draw draw
    draw 5S-3 draw JC-1 TD-1 redeal draw draw draw 9C-1 draw 8H-1 7C-1 4H-1
"""


def play_on_to_move_104(notebook, board):
    """Column 1 then holds twenty cards."""
    notebook.run(f"for move in {MOVES.split()}: board.play(move)")
    board.wait_for(104)
