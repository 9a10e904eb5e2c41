"""The computed parts of Neutron's children, as pure functions. Private."""
