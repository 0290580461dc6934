"""What the reader of delimited text must find out about a file, since nobody declares it."""
