/* Written by make catalogue. Do not edit. */
{ "6.1", "6.1.195" },
{ "6.12", "6.12.122" },
{ "7.3", "7.3.8" },
