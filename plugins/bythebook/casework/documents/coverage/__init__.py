"""Works out which statements were really compared, since only those can make a pack consistent."""
