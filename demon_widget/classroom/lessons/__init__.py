"""From a lesson's text to the notebooks for students, for teachers and for nbgrader."""
