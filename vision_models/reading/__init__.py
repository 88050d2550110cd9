"""Reads the dice in one picture: finds them, identifies their faces and learns new ones."""
