"""The trained model that reads messages. training/README.md is its model card."""
