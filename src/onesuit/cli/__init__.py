"""The `onesuit` command. Each subcommand's file imports what is heavy only when it runs."""

from onesuit.cli.app import main

__all__ = ["main"]
