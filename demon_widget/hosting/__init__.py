"""Getting the notebooks to their readers: a folder of their own, links, or a static site."""
