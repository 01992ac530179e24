"""Pages, plots and the engines that print them. `document.py` is the place to start."""
