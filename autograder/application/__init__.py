"""The jobs that the commands run, for any caller. Nothing here prints or asks."""
