"""Find and read the text around the grids. Which of it is a word list is `wordlist/`'s to say."""
