"""The one way to run a notebook: on a real IPython (`shell`), in a confined child process.

`cells` chooses what to run, `parent` starts and times the process, and `__main__` is the child.
"""
