uint fromFolder() { return 5; }
