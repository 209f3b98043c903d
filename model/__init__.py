"""Games in, `Forecast` out. No network, no clock, no Discord, no HTML."""
