"""The way in for people. Commands import their libraries late, so that --help is instant."""
