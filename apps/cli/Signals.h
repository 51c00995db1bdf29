// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_cli_Signals_h
#define apps_cli_Signals_h

namespace itk::ocl::apps
{
/** Starts the fork server, readies ITK for threads, and makes SIGHUP, SIGINT and SIGTERM leave no process and no
 * partial file behind. A signal that the process was started to ignore stays ignored. Call it once, before any thread
 * starts. */
void
PrepareProcess();
} // namespace itk::ocl::apps

#endif
