"""Terms that set some documents apart from the rest."""
