"""What the deciders are asked: entailment, conflicts, repairs, proofs and counterexamples."""
