"""What people take away: the film, its captions, the page, slides and handouts."""
