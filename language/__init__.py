"""Reading text in six languages: spelling, vocabulary, days and holidays."""
