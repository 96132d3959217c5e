"""Training the network that tells which places of a lattice are cells."""
