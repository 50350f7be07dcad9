/* Functions that give the same bits everywhere. C libraries differ in their last digit, which now and then
 * would change a pixel. Angles are in turns. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

double sine_of_turns(double turns);
double cosine_of_turns(double turns);
/* The angle from the x axis towards the y axis, -0.5 to 0.5. */
double turns_towards(double x, double y);
/* e to the power, which is at most zero. */
double decay(double power);

#endif
