"""The talking head: who it is and how it moves. `ui/presenter_*` paints it."""
