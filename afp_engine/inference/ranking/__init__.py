"""One diagnosis: what its evidence, its opening and the owner's rules make of questions and fixes."""
