"""The loops that numba compiles, which grow trees and send rows down them."""
