"""Files of sentences with their corrections: MuCGEC, Chinese M2, FCGEC and SIGHAN."""
