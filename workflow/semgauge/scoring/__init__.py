"""Annotations -> resolve -> candidates -> credit -> assign -> ledger -> measures -> inference."""
