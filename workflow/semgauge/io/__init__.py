"""Files in and out; knows nothing of ontologies or words' meanings."""
