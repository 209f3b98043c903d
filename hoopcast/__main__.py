"""`python -P -m hoopcast`, as the service runs it. -P keeps the working folder off the path."""

from hoopcast.cli import main

main()
