"""Reading and writing tables: chains, MDPs and logs as people save them."""
