"""Each job from start to finish. The library and the command are both thin skins on these."""
