"""Every metric behind one array-in, array-out interface."""
