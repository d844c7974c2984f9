"""Traffic that is not live, run through the real engine: a chat log for `replay`, made-up users for `demo`."""
