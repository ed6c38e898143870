"""What the actions say: Korean replies about a catalogue and about mnemonics, with no Rasa in them."""
