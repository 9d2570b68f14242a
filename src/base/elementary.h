/* Elementary functions that give the same bits on every host, which C libraries do not. Arguments are finite. Outside
 * a function's domain the result is NaN, and on overflow infinite. Results are within one unit in the last place, and
 * exact where a double can hold them; sin, cos and tan keep to that for arguments below 2^45. */
#ifndef DXILC_BASE_ELEMENTARY_H
#define DXILC_BASE_ELEMENTARY_H

double portable_exp(double x);
double portable_exp2(double x);
double portable_log(double x);
double portable_log2(double x);
double portable_pow(double x, double y); /* for x > 0, or x = 0 and y > 0 */

double portable_sin(double x);
double portable_cos(double x);
double portable_tan(double x);
double portable_asin(double x);
double portable_acos(double x);
double portable_atan(double x);
double portable_atan2(double y, double x);

double portable_sinh(double x);
double portable_cosh(double x);
double portable_tanh(double x);
double portable_asinh(double x);
double portable_acosh(double x);
double portable_atanh(double x);

#endif
