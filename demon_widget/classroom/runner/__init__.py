"""The one way to run a notebook: on a real IPython (`shell`), in a confined child process.

`cells` chooses what to run, `child` starts and times the process, and `confinement` holds it in.
"""
