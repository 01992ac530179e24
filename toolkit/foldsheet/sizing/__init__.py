"""The sizing comparison: each spot at every size, and what the size played gave up."""

from foldsheet.sizing.sizing import Sizing

__all__ = ["Sizing"]
