"""Agents that learn by trying, on an MDP or on a Gymnasium environment."""
