"""What can be known from a position. It sees no mines and trusts no flags."""
