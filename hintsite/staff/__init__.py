"""Staff pages that span both features: home, the test bench and the playground."""
