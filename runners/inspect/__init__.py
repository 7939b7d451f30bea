"""`mobjsim inspect` and `mobjsim table`: measuring what sectors and friction lines do in each port."""
