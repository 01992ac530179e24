"""How documents look: print settings, colours and the logo."""
