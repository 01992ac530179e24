"""Pages, plots and the engines that print them."""
