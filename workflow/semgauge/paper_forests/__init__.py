"""The ontology paper's random forest test, under the paper's own protocol."""
