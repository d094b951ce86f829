"""The table, play and the quiz as a page. The routes only pass things to `live`."""
