"""One run, recorded tic by tic, and the page that plays it."""
