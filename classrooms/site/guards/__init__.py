"""What stands in front of the whole site: limits on the size and number of requests and sockets."""
