"""The parts of LaTeX documents: text that stays text, derivations, trees and examples."""
