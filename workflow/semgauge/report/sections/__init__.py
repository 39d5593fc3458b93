"""One module per part of the page: tables in, sentences and blocks out."""
