// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_ReportPanels_h
#define OclImaging_apps_pairs_ReportPanels_h

#include "pairs/Canvas.h"
#include "pairs/Report.h"
#include "pairs/ReportPlanes.h"

namespace itk::ocl::apps
{
/** The pictures of one plane, from left to right. */
constexpr std::array<const char *, 5> PanelTitles{ "Before",
                                                   "After",
                                                   "After, as a checkerboard",
                                                   "Deformed grid",
                                                   "Jacobian" };

constexpr Colour FoldColour = 0xFFE600;

/** Blue below 1, white at 1, and red above. */
Colour
ColourOfJacobian(double jacobian);

/** Draws the panels `pitch` apart. `displacements` lie on the plane's grid. */
void
DrawPanels(Canvas &               canvas,
           int                    left,
           int                    top,
           int                    pitch,
           const ReportPlane &    plane,
           const io::AnyImage &   displacements,
           const ReportContents & contents);
} // namespace itk::ocl::apps

#endif
