"""Letter by letter: dots, Arabic script and niqqud."""
