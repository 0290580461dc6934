"""How far a folder of files is from the tables that are wanted, and a draft of what would close the gap."""
