"""File formats: the saved game, a position as text, Solvitaire's JSON and a picture in SVG."""
