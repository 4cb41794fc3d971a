"""Kernels on parse trees and on dependency trees."""
