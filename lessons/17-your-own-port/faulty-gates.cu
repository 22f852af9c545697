// TODO: Port faulty-gates.c. The whole program goes here.
//       A good first step is to copy the original over this comment and the main below it.

int main(void)
{
    return 0;
}
